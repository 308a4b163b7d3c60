package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.vaultwright.codegen.TestProject;

/** Runs an exported shell script as a scheduler would, with the real {@code psql}. */
record Shell(TestProject project) {
    record Outcome(int exit, String output) {}

    void run(String... words) {
        Outcome outcome = attempt(words);
        assertThat(outcome.exit()).withFailMessage(outcome::output).isZero();
    }

    String failure(String... words) {
        Outcome outcome = attempt(words);
        assertThat(outcome.exit()).as(outcome.output()).isNotZero();
        return outcome.output();
    }

    Outcome attempt(String... words) {
        Assumptions.assumeTrue(File.separatorChar == '/', "skipped, since there is no POSIX shell");
        project.write(
                "bin/duckdb",
                "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -Xshare:auto -Djava.library.path='%s' -cp '%s' %s \"$@\"\n"
                        .formatted(
                                System.getProperty("java.home"),
                                System.getProperty("java.library.path"),
                                System.getProperty("java.class.path"),
                                DuckDbStandIn.class.getName()));
        assertThat(project.root().resolve("bin/duckdb").toFile().setExecutable(true))
                .isTrue();
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("sh"), Stream.of(words)).toList())
                .directory(project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(project.root().resolve("output.txt").toFile());
        builder.environment().put("PATH", project.root().resolve("bin") + ":" + System.getenv("PATH"));
        try {
            Process process = builder.start();
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            return new Outcome(process.exitValue(), project.read("output.txt"));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
