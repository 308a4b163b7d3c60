format: 1
connections:
  # Two names for one database, so that an environment can part them later.
  dv: {engine: duckdb, file: warehouse.duckdb}
  bv: {engine: duckdb, file: warehouse.duckdb}
