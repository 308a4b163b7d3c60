package org.vaultwright.codegen.export.dbt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.codegen.export.client.Client;
import org.vaultwright.codegen.export.script.Run;
import org.vaultwright.codegen.export.script.ScriptText;
import org.vaultwright.core.plan.Action;

/** The text of a hook. Under {@code dbt run --empty} it does only what the models' queries need: its staging. */
record Hook(Client client, Relations relations) {
    private static final Pattern TARGET = Pattern.compile(
            "(?:--[^\\n]*\\n)*+(?:(?:create or replace|drop) function|(?:create (?:\\w+ )?table(?: if not exists)?|insert into|drop table if exists|analyze(?: \\(\\w+\\))?) (\\S+))");

    String of(List<Run.Task> tasks) {
        List<String> blocks = new ArrayList<>();
        for (Run.Task task : tasks) {
            if (task.action() instanceof Action.Execute execute) {
                List<String> statements = execute.sql();
                for (int start = 0, end = 1; end <= statements.size(); end++) {
                    boolean staging = onlyStages(statements.get(start));
                    if (end == statements.size() || onlyStages(statements.get(end)) != staging) {
                        blocks.add(block(
                                new ScriptText(client).statements(task.title(), statements.subList(start, end)),
                                staging));
                        start = end;
                    }
                }
            } else {
                blocks.add(block(new ScriptText(client).task(task), false));
            }
        }
        return String.join("\n\n", blocks);
    }

    private String block(ScriptText sql, boolean always) {
        String template = relations.plain(sql.toString());
        return always ? template : "{% if not flags.EMPTY %}\n" + template + "\n{% endif %}";
    }

    private boolean onlyStages(String statement) {
        Matcher target = TARGET.matcher(statement);
        return target.lookingAt() && (target.group(1) == null || relations.isStaging(target.group(1)));
    }
}
