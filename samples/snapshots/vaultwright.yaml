format: 1
name: snapshots
connections:
  dv: {engine: duckdb, file: warehouse.duckdb}
groups:
  monthly: [snapshots.hdv]
