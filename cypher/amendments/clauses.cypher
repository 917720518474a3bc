// A contract's terms, and where each of them stands.
MATCH (d:Document {id: $id})
RETURN properties(d) AS properties, COLLECT {
  MATCH (d)-[r:STIPULATES]->(c)-[:IN]->(p) RETURN {name: r.name, heading: p.section, text: p.text, position: c.start}
} AS places
