package org.vaultwright.codegen.export.script;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.sql.Sql;

/** A script for one client, as it is written down. */
public final class ScriptText {
    private final EngineCli client;
    private final List<String> blocks = new ArrayList<>();

    public ScriptText(EngineCli client) {
        this.client = client;
    }

    /** One that begins with its purpose and the session's settings. */
    public static ScriptText starting(EngineCli client, String purpose) {
        return new ScriptText(client).statements(purpose + " Exported by Vaultwright.", client.session());
    }

    ScriptText heading(Object text) {
        blocks.add("\n" + Sql.comment("======== " + text + " ========"));
        return this;
    }

    /** Lines in the client's own words. */
    public ScriptText lines(String title, String lines) {
        blocks.add(Sql.comment(title) + "\n" + lines);
        return this;
    }

    public ScriptText statements(String title, List<String> statements) {
        return statements.isEmpty()
                ? this
                : lines(title, statements.stream().map(EngineCli::ended).collect(joining("\n")));
    }

    ScriptText transaction(String title, List<String> statements) {
        return statements(title, statements.size() < 2 ? statements : client.together(statements));
    }

    /** Adds a task without a transaction of its own. */
    public ScriptText task(ScriptedRun.Task task) {
        return statements(task.title(), task.statements(client));
    }

    @Override
    public String toString() {
        return String.join("\n\n", blocks);
    }
}
