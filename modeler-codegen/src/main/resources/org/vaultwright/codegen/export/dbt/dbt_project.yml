# Exported by Vaultwright.
name: @name@
profile: @name@
version: "1.0.0"
config-version: 2
require-dbt-version: ">=1.10.8"

# Every name is given as the database stores it.
quoting:
  schema: true
  identifier: true

models:
  @name@:
    +pre-hook: "{{ vw_session() }}"
    raw_vault:
      # History can't be loaded again.
      +full_refresh: false
