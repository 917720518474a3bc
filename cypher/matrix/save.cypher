MERGE (m:Matrix {id: $id}) SET m.workspace = $workspace, m.name = $name, m.title = $title, m.plan = $plan
