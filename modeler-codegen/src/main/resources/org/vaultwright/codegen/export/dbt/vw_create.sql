{# dbt run-operation vw_create: makes the tables, with their types and ghost rows, in a new database. #}
{% macro vw_create() %}
@statements@
{% do adapter.commit() %}
{% endmacro %}
