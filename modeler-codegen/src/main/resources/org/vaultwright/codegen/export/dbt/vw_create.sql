{# dbt run-operation vw_create: makes the tables, with their types and ghost rows, in a new database. #}
{% macro vw_create() %}
{% call statement('vw_create', auto_begin=true) %}
@statements@
{% endcall %}
{% do adapter.commit() %}
{% endmacro %}
