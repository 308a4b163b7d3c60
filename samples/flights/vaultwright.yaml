format: 1
name: flights
connections:
  dv: {engine: duckdb, file: warehouse.duckdb}
groups:
  monthly: [flights.hdv, flights.hdm]
