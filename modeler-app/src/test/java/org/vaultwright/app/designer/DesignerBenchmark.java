package org.vaultwright.app.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.benchmark.Command;
import org.vaultwright.codegen.benchmark.Trials;

/** Times the designer in processes of its own, which have the launcher's options. It needs a display. */
public record DesignerBenchmark(Trials trials) {
    private static final String TEST_CLASSES = "modeler-app/target/test-classes";

    /** As with the launcher, the first start leaves an archive of classes for the later ones. */
    public void start() {
        try (TestProject scratch = TestProject.in(Layout.DUCKDB)) {
            Path home = scratch.root();
            Command.in(home).run("init", "retail", "--sample", "retail");
            // Java archives no class that it found in a folder.
            String probe = home.resolve("probe.jar").toString();
            String probeClass = FirstPicture.class.getName().replace('.', '/') + ".class";
            assertThat(ToolProvider.findFirst("jar")
                            .orElseThrow()
                            .run(System.out, System.err, "cf", probe, "-C", TEST_CLASSES, probeClass))
                    .isZero();
            Consumer<String> open = sharing -> java(
                    probe,
                    sharing,
                    "-Duser.home=" + home,
                    FirstPicture.class.getName(),
                    "open",
                    home.resolve("retail").toString());

            double first = trials.median(() -> open.accept("-Xshare:auto"));
            open.accept("-XX:ArchiveClassesAtExit=" + home.resolve("designer.jsa"));
            double later = trials.median(() -> open.accept("-XX:SharedArchiveFile=" + home.resolve("designer.jsa")));
            Trials.print(
                    "from the start to the drawn retail sample: %.2f s, and %.2f s without the archive of classes",
                    later, first);
        }
    }

    public static void canvas() {
        System.out.print(java(TEST_CLASSES, "-Xmx2g", CanvasBenchmark.class.getName()));
    }

    private static String java(String classes, String... arguments) {
        Stream<String> shell = Stream.of(
                "sh",
                "-c",
                "options() { . installer/command/options.sh; }; options open; exec \"$0\" $JAVA_OPTS \"$@\"",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xlog:disable",
                "-cp",
                "modeler-app/target/vaultwright.jar" + File.pathSeparator + classes);
        return Command.outputOf(
                new ProcessBuilder(Stream.concat(shell, Stream.of(arguments)).toList()));
    }
}
