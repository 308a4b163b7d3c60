package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Databases;
import org.yaml.snakeyaml.Yaml;

/**
 * Renders an exported dbt project with a Jinja engine and runs it as dbt's documentation says that dbt does: models
 * in an order that only their references decide, each with its hooks in one transaction.
 */
final class DbtStandIn {
    private static final Pattern REF = Pattern.compile("ref\\('(\\w+)'\\)");
    private static final Pattern CONFIG = Pattern.compile("\\{\\{ config\\((.*?)\\n\\) }}", Pattern.DOTALL);
    private static final Pattern SETTING = Pattern.compile("(\\w+)='?([^'\\n]*?)'?,?(?:\\n|$)");

    private static final Pattern CALL =
            Pattern.compile("\\{% call statement\\(.*?%}(.*?)\\{% endcall %}", Pattern.DOTALL);

    /** Stands in a rendered text after what dbt sends at once. */
    private static final String SENT = "\n-- sent\n";

    private final TestProject project;
    private final Map<String, String> files;
    private final Map<String, String> models = new TreeMap<>(Comparator.reverseOrder());
    private final Jinjava jinja = new Jinjava(JinjavaConfig.newBuilder()
            .withNestedInterpretationEnabled(false)
            .withFailOnUnknownTokens(true)
            .build());
    private String runTime = "";
    private boolean empty;

    DbtStandIn(TestProject project, Export export) {
        this.project = project;
        this.files = export.files();
        files.forEach((path, text) -> {
            if (path.startsWith("models/") && path.endsWith(".sql")) {
                assertThat(models.put(path.replaceAll(".*/|\\.sql$", ""), text)).isNull();
            }
        });
    }

    Map<String, String> config(String model) {
        Matcher config = CONFIG.matcher(models.get(model));
        assertThat(config.find()).isTrue();
        return SETTING.matcher(config.group(1))
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));
    }

    /** {@code dbt run-operation vw_create} */
    void create() {
        String macro = files.get("macros/vw_create.sql");
        execute(render(StringUtils.substringBetween(macro, "vw_create() %}", "{% do adapter.commit() %}"), ""));
    }

    /** {@code dbt run} */
    void run(String time) {
        runTime = time;
        Set<String> done = new HashSet<>();
        models.keySet().forEach(model -> runAfterItsParents(model, done));
    }

    private void runAfterItsParents(String model, Set<String> done) {
        if (!done.contains(model)) {
            REF.matcher(models.get(model)).results().forEach(parent -> runAfterItsParents(parent.group(1), done));
            runAlone(model);
            done.add(model);
        }
    }

    /** {@code dbt run --select model} */
    void runAlone(String model) {
        Map<String, String> config = config(model);
        String table = relation(model);
        String query = render(CONFIG.matcher(models.get(model)).replaceFirst(""), model);
        String hooks = files.getOrDefault("macros/hooks/" + model + ".sql", "");
        String before = render("{{ vw_session() }}" + hooks + config.getOrDefault("pre_hook", ""), model);
        String after = render(hooks + config.getOrDefault("post_hook", ""), model);
        execute(
                switch (config.get("materialized")) {
                    case "table" ->
                        isSpark()
                                ? String.join(
                                        SENT,
                                        before,
                                        "create or replace table %s using %s as\n%s"
                                                .formatted(table, config.get("file_format"), query),
                                        after)
                                : "%s\ndrop table if exists %s cascade;\ncreate table %2$s as (\n%s\n);\n%s"
                                        .formatted(before, table, query, after);
                    case "incremental" ->
                        isSpark()
                                ? String.join(
                                        SENT,
                                        before,
                                        "create temporary view dbt_tmp as\n" + query,
                                        "insert into " + table + " select * from dbt_tmp",
                                        after)
                                : "%s\ncreate temporary table dbt_tmp as (\n%s\n);\ninsert into %s select * from dbt_tmp;\ndrop table dbt_tmp;\n%s"
                                        .formatted(before, query, table, after);
                    default ->
                        materialized(config, table, Map.of("sql", query, "pre_hooks", before, "post_hooks", after));
                });
    }

    /** {@code dbt run --empty} */
    void runEmpty(String time) {
        empty = true;
        run(time);
        empty = false;
    }

    /** The statements of one of the export's own materializations, with text in the place of dbt's objects. */
    private String materialized(Map<String, String> config, String table, Map<String, String> given) {
        String body = StringUtils.substringBetween(
                        files.get("macros/materializations.sql"),
                        "{% materialization " + config.get("materialized") + ", default %}",
                        "{% do adapter.commit() %}")
                .replaceAll("this\\.incorporate\\(.*?\\)", "this")
                .replaceAll("\\{% call statement\\(.*?%}", "")
                .replace("{% endcall %}", isSpark() ? SENT : "\n;")
                .replaceAll("run_hooks\\((\\w+)\\)", "$1")
                .replace("load_cached_relation(this) is none", "is_new")
                .replaceAll("(?s)run_query\\((.*?)\\)\\.rows\\[0]\\[0]", "answer");
        String listing = isSpark()
                ? "show tables in %s like '%s'"
                : "select 1 from information_schema.tables where table_schema = '%s' and table_name = '%s'";
        boolean isNew = project.rows(listing.formatted(config.get("schema"), config.get("alias")))
                .isEmpty();
        Map<String, Object> context = new HashMap<>(given);
        context.putAll(Map.of(
                "this",
                table,
                "is_new",
                isNew,
                "answer",
                "",
                "flags",
                Map.of("EMPTY", empty),
                "target",
                Map.of("type", project.layout() == Layout.POSTGRESQL ? "postgres" : "duckdb")));
        return jinja.render(body, context);
    }

    /** {@code dbt test}: each test's name, with the number of rows that it finds. */
    Map<String, Integer> test() {
        Map<String, String> queries = new TreeMap<>();
        files.forEach((path, text) -> {
            if (path.startsWith("tests/")) {
                queries.put(path, render(text, ""));
            } else if (path.matches("models/.*\\.yml")) {
                tree(path).path("models").forEach(model -> {
                    addTests(model, model, queries);
                    model.path("columns").forEach(column -> addTests(model, column, queries));
                });
            }
        });
        Map<String, Integer> found = new TreeMap<>();
        try (Databases databases = project.writing()) {
            queries.forEach((name, query) -> found.put(
                    name, databases.of(Name.of("dv")).query(query).rows().size()));
        }
        return found;
    }

    JsonNode tree(String path) {
        return new ObjectMapper().valueToTree(new Yaml().load(files.get(path)));
    }

    private void addTests(JsonNode model, JsonNode owner, Map<String, String> queries) {
        String table = relation(model.get("name").asText());
        String column = owner.get("name").asText();
        for (JsonNode test : owner.path("data_tests")) {
            String kind = test.isTextual() ? test.asText() : test.fieldNames().next();
            JsonNode arguments = test.path(kind).path("arguments");
            queries.put(
                    kind + " " + model.get("name").asText() + (owner.equals(model) ? "" : "." + column),
                    switch (kind) {
                        case "unique" -> "select %s from %s group by %1$s having count(*) > 1".formatted(column, table);
                        case "not_null" -> "select 1 from %s where %s is null".formatted(table, column);
                        case "relationships" ->
                            "select 1 from %s where %s not in (select %s from %s)"
                                    .formatted(
                                            table,
                                            column,
                                            arguments.get("field").asText(),
                                            render("{{ " + arguments.get("to").asText() + " }}", ""));
                        default -> render("{{ %s('%s', %s) }}".formatted(kind, table, arguments.get("columns")), "");
                    });
        }
    }

    private String relation(String model) {
        return "\"%s\".\"%s\""
                .formatted(config(model).get("schema"), config(model).get("alias"));
    }

    String render(String template, String model) {
        String builtIn = """
                {%- macro ref(name) %}{{ relations[name] }}{% endmacro -%}
                {%- macro source(schema, table) %}{{ sources[schema ~ '.' ~ table] }}{% endmacro -%}
                {%- macro var(name, fallback) %}{{ vars[name] }}{% endmacro -%}
                """;
        String macros = files.get("macros/vaultwright.sql")
                .replace("{% test ", "{% macro ")
                .replace("{% endtest ", "{% endmacro ")
                .replaceFirst("run_started_at\\.strftime\\('[^']*'\\)", "''");
        Map<String, String> sources = new HashMap<>();
        if (files.containsKey("models/staging/_sources.yml")) {
            tree("models/staging/_sources.yml")
                    .get("sources")
                    .forEach(source -> source.get("tables")
                            .forEach(table -> sources.put(
                                    source.get("name").asText() + "."
                                            + table.get("name").asText(),
                                    source.get("schema") + "." + table.get("name"))));
        }
        Map<String, String> relations = REF.matcher(template)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .collect(Collectors.toMap(name -> name, this::relation));
        return jinja.render(
                                CALL.matcher(builtIn + macros + template.replace(".render()", ""))
                                        .replaceAll("$1" + SENT),
                                Map.of(
                                        "relations",
                                        relations,
                                        "sources",
                                        sources,
                                        "flags",
                                        Map.of("EMPTY", empty),
                                        "vars",
                                        Map.of("run_time", runTime),
                                        "this",
                                        model.isEmpty() ? "" : relation(model)))
                        .strip()
                + (isSpark() ? "\n" : "");
    }

    private boolean isSpark() {
        return project.layout() == Layout.SPARK;
    }

    private void execute(String script) {
        try (Databases databases = project.writing();
                Connection session = databases.of(Name.of("dv")).backend().connect();
                java.sql.Statement statement = session.createStatement()) {
            // Spark refuses a text of several statements.
            for (String sent :
                    isSpark() ? List.of(script.split(SENT, -1)) : List.of("begin;\n" + script + "\ncommit")) {
                if (!sent.isBlank()) {
                    statement.execute(sent);
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
