# A workspace as format 1 stores it. Never regenerate these files.
sources:
  hr:
    location: people.csv
    exclude: ["*.ssn"]
    tables:
      people:
        key: [id]
settings:
  memory_limit: 512MB
