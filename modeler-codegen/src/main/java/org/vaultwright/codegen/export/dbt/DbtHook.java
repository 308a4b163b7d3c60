package org.vaultwright.codegen.export.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.script.ScriptText;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;

/** The text of a hook. Under {@code dbt run --empty} it does only what the models' queries need: its staging. */
record DbtHook(EngineCli client, DbtReferences relations) {
    String of(List<ScriptedRun.Task> tasks) {
        List<String> blocks = new ArrayList<>();
        for (ScriptedRun.Task task : tasks) {
            if (task.action() instanceof StepAction.Execute execute) {
                List<Statement> statements = execute.statements();
                for (int start = 0, end = 1; end <= statements.size(); end++) {
                    boolean staging = statements.get(start) instanceof Statement.Temporary;
                    if (end == statements.size() || (statements.get(end) instanceof Statement.Temporary) != staging) {
                        blocks.add(block(
                                new ScriptedRun.Task(
                                        task.title(), new StepAction.Execute(statements.subList(start, end))),
                                staging));
                        start = end;
                    }
                }
            } else {
                blocks.add(block(task, false));
            }
        }
        return String.join("\n\n", blocks);
    }

    /** All of a task, whatever dbt's flags are. */
    String statements(ScriptedRun.Task task) {
        if (client.takesScripts()) {
            return relations.plain(new ScriptText(client).task(task).toString());
        }
        return task.statements(client).stream()
                .map(sql -> sent(relations.plain(Sql.comment(task.title()) + "\n" + sql)))
                .collect(joining("\n"));
    }

    /** A macro's body that runs these tasks by itself. */
    String operation(List<ScriptedRun.Task> tasks) {
        String statements = tasks.stream().map(this::statements).collect(joining("\n\n"));
        return client.takesScripts() ? sent(statements) : "{{ vw_session() }}\n" + statements;
    }

    /** It runs while it is rendered, and leaves dbt no text to send. */
    private static String sent(String sql) {
        return "{% call statement('vw_step', auto_begin=true) %}\n" + sql + "\n{% endcall %}";
    }

    private String block(ScriptedRun.Task task, boolean always) {
        String template = statements(task);
        return always ? template : "{% if not flags.EMPTY %}\n" + template + "\n{% endif %}";
    }
}
