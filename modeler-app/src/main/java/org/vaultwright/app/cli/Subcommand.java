package org.vaultwright.app.cli;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.MissingDdl;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;

/** What every command shares: finding the project, stopping on Ctrl-C, and telling of a failure. */
abstract class Subcommand implements Callable<Integer> {
    private static final long SECONDS_TO_STOP = 30;

    @ParentCommand
    Cli cli;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            order = 90,
            description = "The project's folder. By default the nearest one upwards with a vaultwright.yaml.")
    @Nullable
    Path project;

    @Option(names = "--env", paramLabel = "NAME", order = 91, description = "Use this environment's connections.")
    @Nullable
    Name environment;

    @Option(names = "--json", order = 92, description = "Print the result as JSON.")
    boolean json;

    private final Cancellation cancellation = new Cancellation();

    /** Does the command's work, and says whether all went well. */
    abstract boolean run() throws IOException;

    @Override
    public final Integer call() {
        CountDownLatch ended = new CountDownLatch(1);
        Thread stopper = new Thread(() -> stop(ended), "vaultwright-stop");
        Runtime.getRuntime().addShutdownHook(stopper);
        cancellation.onWait(message -> terminal().err().println(Terminal.printable(message)));
        try {
            return run() ? Cli.DONE : Cli.FAULT;
        } catch (ParameterException misuse) {
            throw misuse;
        } catch (Failure failure) {
            return failed(failure);
        } catch (IOException e) {
            return failed(new Failure("A file can't be used: " + e.getMessage()));
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            return failed(unforeseen(e));
        } finally {
            out().flush();
            ended.countDown();
        }
    }

    Terminal terminal() {
        return cli.terminal();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    PrintWriter out() {
        return terminal().out();
    }

    Path path(Path given) {
        return terminal().folder().resolve(given).normalize();
    }

    Path root() {
        if (project == null) {
            return ProjectFiles.findRoot(terminal().folder())
                    .orElseThrow(() -> new Failure(
                            "There is no %s in %s or above it. Name a project with --project, or start one with 'vaultwright init'."
                                    .formatted(Project.SETTINGS_FILE, terminal().folder())));
        }
        Path root = path(project);
        if (!Files.isRegularFile(root.resolve(Project.SETTINGS_FILE))) {
            throw new Failure("%s holds no %s. Give --project a project's folder, or start one with 'vaultwright init'."
                    .formatted(root, Project.SETTINGS_FILE));
        }
        return root;
    }

    Workspace workspace() {
        Path root = root();
        return new Workspace(ProjectFiles.read(root), RunContext.at(root).in(environment), new SqlPlanner())
                .under(cancellation);
    }

    /** Tells of findings that are not the command's result. */
    void warn(List<Finding> findings) {
        findings.forEach(finding -> terminal().err().println(FindingPrinter.line(MissingDdl.withoutScript(finding))));
    }

    /** Prints the DDL that {@code --no-ddl} has asked for, lower layers first, and says whether there was any. */
    boolean printDdl(List<Finding> findings) {
        List<String> scripts = findings.stream()
                .filter(finding -> !MissingDdl.scriptIn(finding).isEmpty())
                .sorted(comparing(finding -> Layer.of(finding.place().file()).orElseThrow()))
                .map(MissingDdl::scriptIn)
                .toList();
        scripts.forEach(script -> out().println(script + "\n"));
        return !scripts.isEmpty();
    }

    private int failed(Failure failure) {
        warn(failure.findings());
        terminal().err().println(failure.getMessage());
        if (json) {
            JsonPrinter.print(
                    out(),
                    new JsonPrinter.Failed(false, failure.getMessage(), FindingPrinter.json(failure.findings())));
        } else {
            printDdl(failure.findings());
        }
        return Cli.FAULT;
    }

    private Failure unforeseen(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return new Failure("Java has run out of memory. Give it more, for example with JAVA_OPTS=-Xmx4g.");
        }
        String where = Stream.of(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.vaultwright"))
                .findFirst()
                .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return new Failure("Vaultwright met a fault of its own: " + fault + where + ". Please report it.");
    }

    /** Gives a run the time to undo its open steps and to close its record. */
    private void stop(CountDownLatch ended) {
        try {
            if (ended.getCount() > 0 && isStoppable()) {
                cancellation.cancel();
                if (!ended.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                    terminal().err().println("The database hasn't answered. The next update tidies up.");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether it ends soon after its work is cancelled. */
    boolean isStoppable() {
        return true;
    }
}
