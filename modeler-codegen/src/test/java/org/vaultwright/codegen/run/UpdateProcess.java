package org.vaultwright.codegen.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.update.RunEvent;

/** An update or a correction in a process of its own, which prints a line for each step that starts. */
final class UpdateProcess {
    private UpdateProcess() {}

    /** The corrections that it can make of {@code v.hdv}. */
    static final List<Correction> CORRECTIONS = List.of(
            new Correction.Undo(Path.of("v.hdv"), null),
            new Correction.Restate(Path.of("v.hdv"), Name.of("crm")).withWithout(List.of("crm2.csv")));

    static Process start(TestProject project, String time) throws IOException {
        return start(project, time, -1);
    }

    /** {@code correction} is a position in {@link #CORRECTIONS}, or negative for an update. */
    static Process start(TestProject project, String time, int correction) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir="
                                + Files.createDirectories(project.root().resolve("tmp")),
                        "-cp",
                        System.getProperty("java.class.path"),
                        UpdateProcess.class.getName(),
                        project.root().toString(),
                        time,
                        String.valueOf(correction))
                .redirectErrorStream(true)
                .start();
    }

    /** After each line it waits for a byte of input, or for the input's end. */
    public static void main(String[] arguments) {
        Path root = Path.of(arguments[0]);
        Workspace workspace = new Workspace(ProjectFiles.read(root), RunContext.at(root), new SqlPlanner());
        UpdateOptions options = TestProject.at(arguments[1]);
        Consumer<RunEvent> stepByStep = event -> {
            if (event instanceof RunEvent.Started started) {
                System.out.println(started.step().phase());
                awaitInput();
            }
        };
        int correction = Integer.parseInt(arguments[2]);
        if (correction < 0) {
            workspace.update(List.of(), options, stepByStep);
        } else {
            workspace.corrector(CORRECTIONS.get(correction), options.now()).run(null, stepByStep);
        }
    }

    private static void awaitInput() {
        try {
            System.in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
