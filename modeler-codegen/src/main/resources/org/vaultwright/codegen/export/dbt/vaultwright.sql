{# Each model lies in exactly the schema that it names, since hooks name their tables outright. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
{{ custom_schema_name or target.schema }}
{%- endmacro %}

{% macro vw_run_time() -%}
'{{ var('run_time', run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')) }}'
{%- endmacro %}

{# dbt run --empty tries every query and changes no stored row. #}
{% macro vw_limit() -%}
{% if flags.EMPTY %}limit 0{% endif %}
{%- endmacro %}

{% macro vw_session() %}
@session@
{% endmacro %}

{% test unique_together(model, columns) %}
select {{ columns | join(', ') }}
from {{ model }}
group by {{ columns | join(', ') }}
having count(*) > 1
{% endtest %}
