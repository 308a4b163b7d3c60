package org.vaultwright.app.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. With no command, it opens the designer. */
@Command(
        name = "vaultwright",
        description = "Designs and loads Data Vaults, Business Vaults and star schemas.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpAutoWidth = true,
        versionProvider = Cli.Version.class,
        footerHeading = "%nExamples:%n",
        footer = {
            "  vaultwright                            open the designer",
            "  vaultwright init shop --sample retail  copy a sample to the folder shop",
            "  vaultwright update --project shop      check its models and load them",
            "  vaultwright update --help              a command's options and examples"
        })
public final class Cli implements Callable<Integer> {
    static final int DONE = 0;
    static final int FAULT = 1;
    static final int MISUSE = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            OpenCommand.class,
            InitCommand.class,
            CheckCommand.class,
            DiffCommand.class,
            TestCommand.class,
            PreviewCommand.class,
            UpdateCommand.class,
            UndoCommand.class,
            RestateCommand.class,
            EraseCommand.class,
            QueryCommand.class,
            ExplainCommand.class,
            VerifyCommand.class,
            RunsCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            SchemaCommand.class,
            CompletionCommand.class);

    private final Terminal terminal;

    private Cli(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs one command line, and gives its exit code. */
    public static int run(Terminal terminal, String... arguments) {
        CommandLine line = new CommandLine(new Cli(terminal));
        commandsFor(arguments).forEach(line::addSubcommand);
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Name.class, Name::of)
                .registerConverter(Moment.class, Cli::moment)
                .setParameterExceptionHandler((problem, words) -> misused(terminal, problem));
        // A query may begin with a comment.
        Optional.ofNullable(line.getSubcommands().get("query"))
                .ifPresent(query -> query.setUnmatchedOptionsArePositionalParams(true));
        try {
            int exitCode = line.execute(arguments);
            if (terminal.out().checkError()) {
                terminal.err()
                        .println("The output could not be written whole: the disk is full, or its reader has stopped.");
                return FAULT;
            }
            return exitCode;
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    /** Only the one that is named, if it doesn't speak of the others: reading them all slows every start. */
    private static List<Class<?>> commandsFor(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0 && command != CompletionCommand.class)
                .filter(command -> command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        return named.isEmpty() ? COMMANDS : named;
    }

    Terminal terminal() {
        return terminal;
    }

    @Override
    public Integer call() {
        OpenCommand open = new OpenCommand();
        open.cli = this;
        return open.call();
    }

    private static Moment moment(String text) {
        return Moment.parse(text)
                .orElseThrow(() -> new TypeConversionException(
                        "'" + text + "' is no time. Write 2024-03-01 or 2024-03-01T08:00:00."));
    }

    private static int misused(Terminal terminal, ParameterException problem) {
        terminal.err().println(problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, terminal.err());
        terminal.err()
                .println("See '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return MISUSE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Vaultwright " + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
