// Prints a reminder. An order also sees its subject, under the name of its kind.
print(params.text);
true
