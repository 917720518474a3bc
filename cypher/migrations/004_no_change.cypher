// Version 4 has the same schema as version 3.
CALL db.awaitIndexes(300);
