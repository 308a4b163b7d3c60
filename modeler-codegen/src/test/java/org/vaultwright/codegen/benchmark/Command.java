package org.vaultwright.codegen.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The product as a user starts it, so that every time includes the start of Java. */
public record Command(Path launcher, Path folder, String javaOptions) {
    private static final Path LAUNCHER =
            Path.of(System.getProperty("vaultwright.launcher", "vaultwright")).toAbsolutePath();

    public Command(Path folder, String javaOptions) {
        this(LAUNCHER, folder, javaOptions);
    }

    public static Command in(Path folder) {
        return new Command(folder, "");
    }

    /** It must succeed. Gives all that it printed. */
    public String run(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        command.environment().put("JAVA_OPTS", javaOptions);
        command.environment().put("XDG_CACHE_HOME", folder.resolve(".cache").toString());
        return outputOf(command.directory(folder.toFile()));
    }

    public static String outputOf(ProcessBuilder command) {
        try {
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("the status after:%n%s", output)
                    .isZero();
            if (Boolean.getBoolean("vaultwright.steps")) {
                System.out.print(output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
