format: 1
name: retail
connections:
  dv: {engine: duckdb, file: warehouse.duckdb}
  bv: {engine: duckdb, file: warehouse.duckdb}
calendars:
  crm_cutover:
    - {system: ORACLE, to: 2024-03-01}
    - {system: KAFKA, from: 2024-03-01}
groups:
  nightly: [retail.hdv, retail.hbv, retail.hdm]
