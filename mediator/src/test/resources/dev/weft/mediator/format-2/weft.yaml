# A workspace as format 2 stores it. Never regenerate these files.
sources:
  hr:
    location: people.csv
