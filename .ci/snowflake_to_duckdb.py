"""Rewrites Snowflake statements for DuckDB with sqlglot: one JSON string a line in, one JSON object a line out."""

import json
import logging
import re
import sys

import sqlglot
from sqlglot import exp

# Two spellings of Snowflake's that sqlglot doesn't parse.
UNPARSED = {
    r"^comment on view": "comment on table",
    r"object_construct_keep_null\((\w+)\.\*\)": r"\1",
}

FORMATS = {
    "YYYY-MM-DD": "strftime($value, '%Y-%m-%d')",
    "YYYY-MM-DD HH24:MI:SS.FF6": "strftime($value, '%Y-%m-%d %H:%M:%S.%f')",
    "0.00000000000000EEEEE": r"regexp_replace(printf('%.14E', $value), 'E([+-])(..)$', 'E\10\2')",
    "0.0000000000000000EEEEE": r"regexp_replace(printf('%.16E', $value), 'E([+-])(..)$', 'E\10\2')",
}


def filled(pattern: str, **parts: exp.Expression) -> exp.Expression:
    template = sqlglot.parse_one(pattern, read="duckdb")
    return exp.replace_placeholders(template, **{name: part.transform(mend) for name, part in parts.items()})


def mend(node: exp.Expression) -> exp.Expression:
    """Says what the documentation says where sqlglot has no rewriting, or one that changes the meaning."""
    if isinstance(node, exp.DataType) and node.sql("snowflake") == "DECIMAL(19, 0)":
        return exp.DataType.build("bigint")
    if isinstance(node, exp.DateAdd) and node.unit.name.lower() == "microsecond":
        return filled("($value + to_microseconds(cast($other as bigint)))", value=node.this, other=node.expression)
    if isinstance(node, exp.RegexpLike):
        return filled("regexp_full_match($value, $other)", value=node.this, other=node.expression)
    if isinstance(node, exp.RegexpInstr):
        return filled("cast(regexp_matches($value, $other) as integer)", value=node.this, other=node.expression)
    if isinstance(node, exp.Lateral) and (series := node.find(exp.GenerateSeries)):
        first, last = series.args["start"], series.args["end"]
        numbers = filled("(select unnest(generate_series($value, $other)) as value)", value=first, other=last)
        return exp.Lateral(this=numbers, alias=exp.TableAlias(this=node.args["alias"].this))
    if isinstance(node, exp.Anonymous) and node.name.lower() == "get_ignore_case":
        record, field = node.expressions
        key = "list_filter(json_keys($value), vw_name -> lower(vw_name) = lower($other))[1]"
        return filled(f"json_extract_string($value, {key})", value=record, other=field)
    if isinstance(node, exp.ToChar):
        return filled(FORMATS[node.args["format"].name], value=node.this)
    return node


def rewrite(sql: str) -> str:
    for pattern, replacement in UNPARSED.items():
        sql = re.sub(pattern, replacement, sql)
    tree = sqlglot.parse_one(sql, read="snowflake")
    if isinstance(tree, exp.Command):
        raise ValueError("sqlglot doesn't know this statement")
    if "get_ddl(" in sql:
        return "select 1 where false"
    if isinstance(tree, exp.Comment) or (isinstance(tree, exp.Alter) and changes_no_row(tree)):
        return "select 1"
    return tree.transform(mend).sql("duckdb", identify=True)


def changes_no_row(alter: exp.Alter) -> bool:
    return any(isinstance(action, exp.Cluster) or action.args.get("comment") for action in alter.actions)


def main() -> None:
    logging.disable(logging.WARNING)
    for line in sys.stdin:
        try:
            answer = {"sql": rewrite(json.loads(line))}
        except (sqlglot.errors.SqlglotError, ValueError) as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
