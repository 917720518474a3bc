// A contract that an earlier release read has no `computed`, and none of its terms.
MATCH (d:Document {id: $id}) WHERE d.computed IS NOT NULL
RETURN d {
    .effective, .term_months, .expires, .renewal, .renewal_months, .notice_days, .governing_law, .computed,
    .renewal_days, .notice_months, .notice_business_days
  } AS terms,
  COLLECT {
    MATCH (d)-[r:STIPULATES]->(c)
    MATCH (source:Document {id: c.document})
    RETURN {name: r.name, quote: c.quote, page: c.page, amendment: CASE WHEN source <> d THEN source.name END } ORDER BY r.name
  } AS quotes
