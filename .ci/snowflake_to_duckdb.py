"""Rewrites Snowflake statements for DuckDB with sqlglot: one JSON string a line in, one JSON object a line out."""

import json
import logging
import sys

import sqlglot
from sqlglot import exp


def mend(node: exp.Expression) -> exp.Expression:
    """Keeps the meanings that sqlglot's own rewriting would change."""
    if isinstance(node, exp.DataType) and node.sql("snowflake") == "DECIMAL(19, 0)":
        return exp.DataType.build("bigint")
    return node


def rewrite(sql: str) -> str:
    tree = sqlglot.parse_one(sql, read="snowflake")
    if isinstance(tree, exp.Command):
        raise ValueError("sqlglot doesn't know this statement")
    if isinstance(tree, exp.Alter) and tree.find(exp.Cluster):
        return "select 1"
    return tree.transform(mend).sql("duckdb")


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
