//! Reading and changing a world file before it is checked.

use std::sync::Arc;

use super::Api;
use crate::{
    host::Host,
    pack::{Error, Map, Result, Text, Value},
    world::Written,
};

pub(super) fn define(api: &mut Api) {
    api.topic = "In `after_load`";
    api.writes(
        "written_ids(list)",
        "The ids in one of the file's lists, lowest first.",
        |host: &mut Host, list: Text| {
            Ok(file(host)?.ids(&list).into_iter().map(Value::from).collect::<Vec<_>>())
        },
    );
    api.writes(
        "written_row(list, id)",
        "A copy of one row as it is written, with no defaults filled in.",
        |host: &mut Host, list: Text, id: i64| Ok(file(host)?.row(&list, id).as_map().cloned()),
    );
    api.writes(
        "write_row(list, row)",
        "Replaces the row that has the same id, or adds one.",
        |host: &mut Host, list: Text, row: Arc<Map>| file(host)?.put_row(&list, &row.into()),
    );
    api.writes(
        "drop_row(list, id)",
        "Takes a row out. What refers to it is left as it is.",
        |host: &mut Host, list: Text, id: i64| file(host).map(|file| file.drop_row(&list, id)),
    );
    api.writes(
        "warn(text)",
        "Tells whoever is loading the file.",
        |host: &mut Host, text: Text| file(host)?.warn(&text),
    );
}

fn file(host: &mut Host) -> Result<&mut Written> {
    host.written.as_deref_mut().ok_or_else(|| Error::new("only `after_load` has a file to work on"))
}
