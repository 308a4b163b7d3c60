package org.vaultwright.app.designer.panel.timeline;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.example.ExampleDraft;
import org.vaultwright.core.example.ExampleResult;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.Scd2Table;

/** Asks for a name, and adds an example of the key on the Timeline to its model. */
final class ExampleSaving {
    private ExampleSaving() {}

    static void ask(ProjectSession session, Scd2Table table, Explanation history, Node near) {
        Path file = table.home().file();
        List<Name> taken =
                Named.names(session.project().model(file).orElseThrow().examples());
        TextField name = new TextField(table.name() + "_" + (taken.size() + 1));
        name.setId("example-name");
        name.setAccessibleText("Name");
        new ModalDialog("Save as example")
                .text("This key's rows become a test of " + table.name()
                        + ". Its keys and values are replaced, and its times stay.")
                .content(name)
                .cancellable()
                .mainAnswer("Save", () -> {
                    Name chosen = ValueSyntax.NAME.reading().apply(name.getText());
                    if (taken.contains(chosen)) {
                        throw new RefusedEdit("The name '" + chosen + "' is taken. Choose another.");
                    }
                    save(session, file, chosen, new ExampleDraft(table, history));
                })
                .show(near);
    }

    private static void save(ProjectSession session, Path file, Name name, ExampleDraft draft) {
        ProjectFiles files = session.files();
        RunContext embedded = session.surroundings().in(null);
        Function<Example, ExampleResult> run = example -> new Workspace(
                        files.with(withExamples(files.project(), file, known -> List.of(example))),
                        embedded,
                        new SqlPlanner())
                .test(List.of(file.toString()))
                .get(0);
        session.background()
                .run(
                        () -> draft.named(name, run),
                        example -> session.attempt(() -> {
                            session.edit(
                                    "Add example " + name,
                                    project -> withExamples(
                                            project,
                                            file,
                                            known -> Stream.concat(known.stream(), Stream.of(example))
                                                    .toList()));
                            session.tell("Added the example %s to %s.".formatted(name, file));
                        }));
    }

    private static Project withExamples(Project project, Path file, UnaryOperator<List<Example>> change) {
        Model model = project.model(file).orElseThrow(() -> new RefusedEdit(file + " can't be read. Mend it first."));
        return project.withModel(file, model.shownBy(change.apply(model.examples())));
    }
}
