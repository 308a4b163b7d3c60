package org.vaultwright.codegen.correct;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;

/** A vault with the source {@code s} and the hub {@code hub_c}, on each engine. */
@ParameterizedClass
@MethodSource("org.vaultwright.codegen.Layout#plannedEngines")
abstract class CorrectionTestBase {
    static final Path VAULT = Path.of("v.hdv");

    final TestProject project;

    CorrectionTestBase(Layout layout) {
        project = TestProject.in(layout);
    }

    @AfterEach
    void close() {
        project.close();
    }

    /** {@code source} holds the settings of {@code s}, and {@code tables} whole sections of the file. */
    void model(String source, String tables) {
        project.write(
                "v.hdv",
                "format: 1\nconnection: dv\nsources:\n  s: {%s}\nhubs:\n  hub_c: {businessKeys: [id]}\n%s\n"
                        .formatted(source, tables));
    }

    void satellite(String source, String attributes) {
        model(source, "satellites:\n  sat: {parent: hub_c, source: s, attributes: [" + attributes + "]}");
    }

    /** Replaces {@code s.csv}, and updates on a day of January 2024. */
    void load(int day, String... lines) {
        project.write("s.csv", String.join("\n", lines) + "\n").update(day(day));
    }

    static String day(int day) {
        return LocalDate.of(2024, 1, day).toString();
    }

    /** A satellite's versions: the business key, the day of the month and these columns. */
    List<String> versions(String table, String columns) {
        return project.rows(
                "select h.id, extract(day from s.load_ts), %s from raw_vault.%s s join raw_vault.hub_c h on h.c_hk = s.c_hk where s.run_id > 0 order by 1, s.load_ts"
                        .formatted(columns, table));
    }

    static Correction.Restate restate() {
        return new Correction.Restate(VAULT, Name.of("s"));
    }

    static Correction.Undo undo(@Nullable Long to) {
        return new Correction.Undo(VAULT, to);
    }

    static Correction.Erase erase(String... keys) {
        return new Correction.Erase(
                VAULT, Name.of("hub_c"), Stream.of(keys).map(List::of).toList());
    }
}
