// The default quantisation, BINARY, misses one in fourteen of the true nearest ten.
CYPHER 25 CREATE VECTOR INDEX passage_meaning IF NOT EXISTS FOR (n:Passage) ON n.embedding WITH [n.workspace]
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.type`: 'SCALAR'}}
