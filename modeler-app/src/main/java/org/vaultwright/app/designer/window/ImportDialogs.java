package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.imports.ImportResult;
import org.vaultwright.core.imports.SourcesImport;
import org.vaultwright.core.imports.database.DatabaseImport;
import org.vaultwright.core.imports.hop.HopImport;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Failure;

/** File > Import: asks what to import, does it off the UI thread, and shows what was left out or changed. */
record ImportDialogs(MainWindow frame) {

    void chooseHop() {
        frame.chooser()
                .folder("Choose a Hop project, or a folder of its models")
                .ifPresent(this::offerHop);
    }

    /** The path is that of a model of Hop's, or of a folder that holds some. */
    void offerHop(Path hop) {
        new NewProjects(frame)
                .ask(
                        "Import from Apache Hop",
                        hop.getFileName()
                                + " becomes a new project, with the models and sources that it reads. Hop's files stay as they are.",
                        HopImport.folderName(hop),
                        "Import",
                        folder -> run(
                                "Importing from Hop",
                                new Cancellation(),
                                () -> HopImport.write(List.of(hop), folder),
                                imported -> report(
                                        imported,
                                        "This list is kept in " + HopImport.REPORT + ".",
                                        () -> frame.open(folder)),
                                () -> {}));
    }

    void database(ProjectSession session) {
        database(session, null);
    }

    /** After a refusal it asks again, with the earlier answers. */
    private void database(ProjectSession session, DatabaseImport.@Nullable Request earlier) {
        List<Name> connections = Named.names(session.project().settings().connections());
        if (connections.isEmpty()) {
            frame.tell("The project has no connection. Add one under Model > New first.");
            return;
        }
        ComboBox<Name> connection = new ComboBox<>();
        connection.getItems().setAll(connections);
        connection.setValue(connections.get(0));
        connection.setMaxWidth(Double.MAX_VALUE);
        TextField schema = field("import-schema", "");
        TextField into = field("import-into", "Only where the import asks for it");
        TextField loadDate = field("import-load-date", "Found by its name");
        TextField recordSource = field("import-record-source", "Found by its name");
        CheckBox continued = new CheckBox("Load it from now on, in place of the other tool");
        continued.setId("import-continue");
        if (earlier != null) {
            connection.setValue(earlier.connection());
            continued.setSelected(earlier.continued());
            schema.setText(earlier.schema().text());
            into.setText(Objects.toString(earlier.into(), ""));
            loadDate.setText(Objects.toString(earlier.loadDate(), ""));
            recordSource.setText(Objects.toString(earlier.recordSource(), ""));
        }
        new ModalDialog("Import a vault from a database")
                .text("Its hubs, links and satellites become a new model. Its tables aren't changed by the import.")
                .content(new VBox(
                        10,
                        labelled("Connection", connection),
                        labelled("Schema", schema),
                        continued,
                        labelled("New schema to convert the tables into", into),
                        labelled("Load date column", loadDate),
                        labelled("Record source column", recordSource)))
                .cancellable()
                .mainAnswer("Import", () -> {
                    Name chosen = Optional.ofNullable(name(schema))
                            .orElseThrow(() -> new RefusedEdit("Name the schema that holds the vault."));
                    DatabaseImport.Request request = new DatabaseImport.Request(
                            connection.getValue(),
                            chosen,
                            continued.isSelected(),
                            name(into),
                            name(loadDate),
                            name(recordSource));
                    ProjectFiles files = session.files();
                    RunContext surroundings = session.surroundings();
                    Cancellation cancellation = new Cancellation();
                    run(
                            "Reading " + chosen,
                            cancellation,
                            () -> DatabaseImport.read(files, surroundings, request, cancellation),
                            imported -> add(session, imported),
                            () -> database(session, request));
                })
                .show(frame.page());
        schema.requestFocus();
    }

    /** They go to the vault in front, if one is. */
    void sources(ProjectSession session, List<Path> chosen) {
        if (chosen.isEmpty()) {
            return;
        }
        ProjectFiles files = session.files();
        RunContext surroundings = session.surroundings();
        Optional<Path> vault =
                session.activeFile().filter(file -> Layer.of(file).equals(Optional.of(Layer.VAULT)));
        Cancellation cancellation = new Cancellation();
        run(
                "Reading the files",
                cancellation,
                () -> {
                    SourcesImport sources = new SourcesImport(files, vault.orElse(null));
                    for (Path file : chosen) {
                        sources.addFiles(file);
                    }
                    return sources.propose(surroundings, cancellation);
                },
                imported -> add(session, imported),
                () -> {});
    }

    private void add(ProjectSession session, ImportResult imported) {
        Path file = imported.models().get(0);
        Project result = imported.files().project();
        session.edit(
                "Import",
                project -> project.withSettings(result.settings())
                        .withModel(file, result.model(file).orElseThrow()));
        session.reveal(Place.of(file));
        report(imported, "Nothing is saved yet, and Undo takes it back.", () -> {});
    }

    /** A sheet covers the window meanwhile, so that the project stays as the import read it. */
    private void run(
            String title,
            Cancellation cancellation,
            Callable<ImportResult> work,
            Consumer<ImportResult> done,
            Runnable retry) {
        ProgressBar progress = new ProgressBar();
        progress.setMaxWidth(Double.MAX_VALUE);
        ModalDialog waiting = new ModalDialog(title).content(progress).onEscape(cancellation::cancel);
        waiting.show(frame.page());
        frame.disk()
                .run(
                        work,
                        imported -> {
                            waiting.close();
                            done.accept(imported);
                        },
                        failure -> {
                            waiting.close();
                            Stream<String> findings = failure instanceof Failure known
                                    ? known.findings().stream().map(Finding::message)
                                    : Stream.empty();
                            new ModalDialog("Nothing was imported")
                                    .wide()
                                    .list(Stream.concat(
                                                    BackgroundWork.describe(failure)
                                                            .lines(),
                                                    findings)
                                            .distinct()
                                            .map(Controls::paragraph))
                                    .onEscape(retry)
                                    .mainAnswer("Close", retry)
                                    .show(frame.page());
                        });
    }

    private void report(ImportResult imported, String advice, Runnable then) {
        List<Node> lines = new ArrayList<>();
        imported.byOrigin().forEach((origin, remarks) -> {
            lines.add(Controls.label(origin, "strong"));
            remarks.forEach(remark -> lines.add(Controls.paragraph("• " + remark)));
        });
        ModalDialog sheet = new ModalDialog("Imported "
                        + (imported.models().size() == 1
                                ? imported.models().get(0)
                                : imported.models().size() + " models"))
                .text(advice);
        if (!lines.isEmpty()) {
            sheet.wide().list(lines.stream());
        }
        sheet.onEscape(then).mainAnswer("Continue", then).show(frame.page());
    }

    private static TextField field(String id, String prompt) {
        TextField field = new TextField();
        field.setId(id);
        field.setPromptText(prompt);
        return field;
    }

    private static Node labelled(String text, Node control) {
        control.setAccessibleText(text);
        return new VBox(3, Controls.label(text, "muted"), control);
    }

    private static @Nullable Name name(TextField field) {
        return field.getText().isBlank() ? null : Name.of(field.getText().strip());
    }
}
