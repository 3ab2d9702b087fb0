// Scenarios that several browser tests open.

export const exportOfFiles = (count) => `
[hdfs]
"/data" = { owner = "alice" }
[[steps]]
user = "alice"
run = "INSERT OVERWRITE DIRECTORY '/data/out' SELECT line FROM src"
writes = [{ size = "20M", count = ${count} }]
`;
