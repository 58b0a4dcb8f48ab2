//! A parsed file as one list of tokens, which is far smaller and quicker to make than its [`Node`]s.

use std::sync::Arc;

use super::{
    At, Data, Entry, Node, Result, Source, Span, Value,
    token::{Run, Token},
};

#[derive(Clone)]
pub(crate) struct Document {
    pub(super) source: Arc<Source>,
    /// What each bracket holds is together.
    pub(super) tokens: Vec<Token>,
    pub(super) nodes: Vec<Node>,
    pub(super) root: Token,
}

/// A value with its place, whether in a document or in a node.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Token(&'a Document, &'a Token),
    Node(&'a Node),
}

/// One key of a record, and its value.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub key: &'a str,
    pub value: View<'a>,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Of(View<'a>),
    Known(&'a Span),
}

impl Document {
    pub fn root(&self) -> View<'_> {
        self.view(&self.root)
    }

    #[inline]
    pub fn view<'a>(&'a self, token: &'a Token) -> View<'a> {
        match token {
            Token::Node(index) => View::Node(&self.nodes[*index as usize]),
            _ => View::Token(self, token),
        }
    }

    #[inline]
    fn run(&self, run: Run) -> &[Token] {
        &self.tokens[run.first as usize..run.end as usize]
    }

    pub(super) fn add_run(&mut self, tokens: &[Token]) -> Run {
        let first = self.tokens.len() as u32;
        self.tokens.extend_from_slice(tokens);
        Run { first, end: self.tokens.len() as u32 }
    }

    /// A token for a node, which takes the place of another if one is given.
    pub fn add_node(&mut self, node: Node, old: Option<Token>) -> Token {
        if let Some(old @ Token::Node(index)) = old {
            self.nodes[index as usize] = node;
            return old;
        }
        self.nodes.push(node);
        Token::Node(self.nodes.len() as u32 - 1)
    }

    /// The items of one of the root's lists.
    pub fn rows(&self, key: &str) -> &[Token] {
        match self.root().get(key) {
            Some(View::Token(_, Token::List(_, run))) => self.run(*run),
            _ => &[],
        }
    }

    /// Replaces one of the root's lists, or adds it. With no rows, it is taken out.
    pub fn set_rows(&mut self, key: &str, rows: &[Token]) {
        let Token::Record(at, Run { first, end }) = self.root else { return };
        let index = self.root().pairs().position(|pair| pair.key == key);
        let (index, run) = (index.map(|index| first as usize + 2 * index), self.add_run(rows));
        match index.map(|index| (index, self.tokens[index + 1])) {
            Some((index, Token::List(..))) if rows.is_empty() => {
                self.tokens.copy_within(index + 2..end as usize, index);
                self.root = Token::Record(at, Run { first, end: end - 2 });
            }
            Some((index, Token::List(at, _))) => self.tokens[index + 1] = Token::List(at, run),
            None if !rows.is_empty() => {
                let name = self.add_node(Node::of(&key.into(), &self.root().span()), None);
                let pairs = [self.run(Run { first, end }), &[name, Token::List(at, run)]].concat();
                self.root = Token::Record(at, self.add_run(&pairs));
            }
            _ => {}
        }
    }
}

impl<'a> View<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Token(file, token) => file.source.span(token.range(&file.source.text)),
            Self::Node(node) => node.span.clone(),
        }
    }

    /// A node of its own. Whatever is not read often is best read from that.
    pub fn node(self) -> Node {
        let entry = |pair: Pair| Entry {
            key: pair.key.into(),
            span: pair.span(),
            value: pair.value.node(),
        };
        let data = match self {
            _ if self.is_list() => Data::List(self.items().map(Self::node).collect()),
            _ if self.is_record() => Data::Record(self.pairs().map(entry).collect()),
            _ => Data::Scalar(self.value()),
        };
        Node { span: self.span(), data }
    }

    #[inline]
    pub fn value(self) -> Value {
        match self {
            Self::Token(file, token) if !self.is_list() && !self.is_record() => {
                token.scalar(&file.source.text)
            }
            Self::Node(Node { data: Data::Scalar(value), .. }) => value.clone(),
            _ => self.bracketed_value(),
        }
    }

    fn bracketed_value(self) -> Value {
        match self.is_list() {
            true => self.items().map(Self::value).collect(),
            false => Value::map(self.pairs().map(|pair| (pair.key, pair.value.value()))),
        }
    }

    #[inline]
    pub fn is_list(self) -> bool {
        matches!(
            self,
            Self::Token(_, Token::List(..)) | Self::Node(Node { data: Data::List(_), .. })
        )
    }

    #[inline]
    pub fn is_record(self) -> bool {
        matches!(
            self,
            Self::Token(_, Token::Record(..)) | Self::Node(Node { data: Data::Record(_), .. })
        )
    }

    pub fn is_none(self) -> bool {
        match self {
            Self::Token(_, token) => matches!(token, Token::None(_)),
            Self::Node(node) => node.is_none(),
        }
    }

    #[inline]
    pub fn as_text(self) -> Option<&'a str> {
        match self {
            Self::Token(file, &Token::Text(start, end)) => {
                file.source.text.get(start as usize..end as usize)
            }
            Self::Node(Node { data: Data::Scalar(value), .. }) => value.as_text(),
            _ => None,
        }
    }

    #[inline]
    pub fn int(self) -> Result<i64> {
        if let Self::Token(_, Token::Int(_, number)) = self {
            Ok(*number)
        } else {
            self.node().int()
        }
    }

    /// Nothing, unless it is a list.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let count = match self {
            Self::Token(_, Token::List(_, run)) => (run.end - run.first) as usize,
            Self::Node(Node { data: Data::List(items), .. }) => items.len(),
            _ => 0,
        };
        (0..count).map(move |index| match self {
            Self::Token(file, Token::List(_, run)) => file.view(&file.run(*run)[index]),
            Self::Node(Node { data: Data::List(items), .. }) => Self::Node(&items[index]),
            _ => self,
        })
    }

    /// The items of a list, or else the one value.
    pub fn one_or_more(self) -> impl Iterator<Item = Self> {
        self.items().chain((!self.is_list()).then_some(self))
    }

    /// Nothing, unless it is a record.
    #[inline]
    pub fn pairs(self) -> impl Iterator<Item = Pair<'a>> + Clone {
        let mut index = 0;
        std::iter::from_fn(move || {
            index += 1;
            match self {
                Self::Token(file, Token::Record(_, run)) => {
                    let [key, value] = file.run(*run).as_chunks().0.get(index - 1)?;
                    let (key, value) = (file.view(key), file.view(value));
                    Some(Pair { key: key.as_text()?, value, place: Place::Of(key) })
                }
                Self::Node(Node { data: Data::Record(entries), .. }) => {
                    entries.get(index - 1).map(Pair::from)
                }
                _ => None,
            }
        })
    }

    #[inline]
    pub fn get(self, key: &str) -> Option<Self> {
        self.pairs().find(|pair| pair.key == key).map(|pair| pair.value)
    }

    /// The same as [`Self::items`], but anything else is an error, in the words that a node uses.
    #[inline]
    pub fn list(self) -> Result<impl Iterator<Item = Self> + Clone> {
        if !self.is_list() {
            self.node().list()?;
        }
        Ok(self.items())
    }

    /// The same for [`Self::pairs`].
    #[inline]
    pub fn entries(self) -> Result<impl Iterator<Item = Pair<'a>> + Clone> {
        if !self.is_record() {
            self.node().entries()?;
        }
        Ok(self.pairs())
    }
}

impl Pair<'_> {
    /// Where the key is.
    pub fn span(self) -> Span {
        match self.place {
            Place::Of(key) => key.span(),
            Place::Known(span) => span.clone(),
        }
    }
}

impl<'a> From<&'a Entry> for Pair<'a> {
    fn from(Entry { key, span, value }: &'a Entry) -> Self {
        Self { key, value: View::Node(value), place: Place::Known(span) }
    }
}

impl<T> At<View<'_>> for Result<T> {
    #[inline]
    fn at(self, view: View) -> Self {
        self.map_err(|error| error.at(&view.span()))
    }
}
