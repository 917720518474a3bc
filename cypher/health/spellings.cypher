MATCH (person:Person) WHERE person.id IN $ids UNWIND person.aliases AS alias RETURN alias
