{# dbt's own view and table are dropped and made anew, and their grants and other people's views go with them.
   These two are changed in place. #}

{% materialization vw_view, default %}
  {% set view = this.incorporate(type='view') %}
  {{ run_hooks(pre_hooks) }}
  {% set kept = 'copy grants' if target.type == 'snowflake' else '' %}
  {% if target.type == 'postgres' %}
    {% set kept = run_query(
      "select coalesce(max('with (' || array_to_string(reloptions, ', ') || ')'), '') from pg_class where oid = to_regclass('"
      ~ view ~ "')").rows[0][0] %}
  {% endif %}
  {% call statement('main') %}
    create or replace view {{ view }} {% if kept %}{{ kept }}{% endif %} as
    {{ sql }}
  {% endcall %}
  {% do adapter.commit() %}
  {{ return({'relations': [view]}) }}
{% endmaterialization %}

{# Its post-hook sets a new table up, and so runs only then. #}
{% materialization vw_table, default %}
  {% set table = this.incorporate(type='table') %}
  {{ run_hooks(pre_hooks) }}
  {% if load_cached_relation(this) is none %}
    {% call statement('main') %}
      create table {{ table }} as
      {{ sql }}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
  {% else %}
    {% call statement('emptying') %}
      delete from {{ table }} {% if flags.EMPTY %}where false{% endif %}
    {% endcall %}
    {% call statement('main') %}
      insert into {{ table }}
      {{ sql }}
    {% endcall %}
  {% endif %}
  {% do adapter.commit() %}
  {{ return({'relations': [table]}) }}
{% endmaterialization %}
