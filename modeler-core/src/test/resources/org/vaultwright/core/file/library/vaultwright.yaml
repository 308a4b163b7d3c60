# An invented lending library, written in every style that YAML offers.
format: 1
name: library
connections:
  main: {engine: duckdb, file: library.duckdb}   # the only one that is written to
  desk:
    engine: postgresql
    host: localhost
    port: 5432
    password: ${DESK_PASSWORD}                   # never in this file
    properties: {sslmode: require}
environments:
  live:
    connections:
      main: {engine: postgresql, host: localhost,    # beside the desk
             database: library, password: "${LIVE_PASSWORD}"}
calendars:
  new_desk:
    # The old desk closed at the end of May.
    - {system: CARDS, to: 2023-06-01}
    - system: DESK
      from: 2023-06-01 08:00:00
groups:
  nightly: [library.hdv, business/library.hbv, library.hdm]
