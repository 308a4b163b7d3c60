package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file is scanned where it lies, or copied row by row if it has a title. Both ways must read it alike. */
class ScannedOrCopiedTest {
    private static final int FILES = 30;
    private static final List<String> FIELDS =
            List.of("", "a", "é b", " ", "\"\"", "\"x,y\"", "\"1\n2\"", "\"1\r\n\"", "\"q\"\"\"", "5\"", "\\", "#");
    private static final List<String> SLIPS = List.of(",", "\"", "\n", "\r", "\r\n", "z", "\0");

    @TempDir
    Path folder;

    @Test
    void bothGiveTheSameRowsOrBothRefuse() {
        Random random = new Random(7);
        Set<Boolean> refusals = new HashSet<>();
        for (int file = 0; file < FILES; file++) {
            String text = damaged(random);
            List<String> scanned = read(text);
            assertThat(scanned).as(text).isEqualTo(read("Title\n" + text));
            refusals.add(scanned.contains("SO005"));
        }
        assertThat(refusals).containsExactlyInAnyOrder(true, false);
    }

    private static String damaged(Random random) {
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        StringBuilder rows = new StringBuilder();
        for (int field = 1; field <= 9; field++) {
            rows.append(FIELDS.get(random.nextInt(FIELDS.size()))).append(field % 3 == 0 ? lineEnd : ",");
        }
        int at = random.nextInt(rows.length());
        switch (random.nextInt(3)) {
            case 0 -> rows.setLength(at);
            case 1 -> rows.deleteCharAt(at);
            default -> rows.insert(at, SLIPS.get(random.nextInt(SLIPS.size())));
        }
        return "id,b,c" + lineEnd + rows;
    }

    private List<String> read(String text) {
        Bench bench = new Bench(folder).source("file: s.csv", "b, c").file("s.csv", text);
        String findings = bench.findings();
        return findings.isEmpty() ? bench.rows("id, b, c") : List.of(findings.substring(0, findings.indexOf(' ')));
    }
}
