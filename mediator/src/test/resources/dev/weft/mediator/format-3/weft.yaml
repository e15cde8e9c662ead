# A workspace as format 3 stores it. Never regenerate these files.
sources:
  hr:
    location: people.csv
  geo:
    location: towns.sqlite
    writable: true
