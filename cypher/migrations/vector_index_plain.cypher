CREATE VECTOR INDEX passage_meaning IF NOT EXISTS FOR (n:Passage) ON n.embedding
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine'}}
