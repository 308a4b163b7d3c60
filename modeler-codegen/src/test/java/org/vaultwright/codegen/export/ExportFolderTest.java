package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.vaultwright.core.run.Failure;

class ExportFolderTest {
    @TempDir
    Path temp;

    private Path out(String path) {
        return temp.resolve("out").resolve(path);
    }

    private void write(String text, String... paths) {
        Export export = new Export();
        Stream.of(paths).forEach(path -> export.add(path, text));
        new ExportFolder(out(""), "docs").write(export);
    }

    @Test
    void itReplacesAndRemovesOnlyItsOwnUntouchedFiles() throws IOException {
        write("one", "kept", "deep/gone", "edited");
        Files.writeString(out("edited"), "mine now");
        Files.writeString(out("other"), "mine");
        Files.writeString(out("kept"), "one\r\n");

        write("two", "kept");

        assertThat(out("kept")).hasContent("two");
        assertThat(out("deep/gone")).doesNotExist();
        assertThat(out("edited")).hasContent("mine now");
        assertThat(out("other")).hasContent("mine");
    }

    @Test
    void filesInTheWayAreNamedAndNothingIsWritten() throws IOException {
        write("one", "a", "edited");
        Files.writeString(out("edited"), "mine now");
        Files.writeString(out("other"), "mine");

        assertThatThrownBy(() -> write("two", "a", "edited", "other"))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("edited, other");
        assertThat(out("a")).hasContent("one");
        assertThat(out("edited")).hasContent("mine now");
    }

    @Test
    void aListThatNamesAFileOutsideTheFolderRemovesNothing() throws IOException {
        write("one", "a");
        Files.writeString(temp.resolve("outside"), "mine");
        Files.writeString(out(".vaultwright-docs"), DigestUtils.sha256Hex("mine") + "  ../outside\n");

        write("two", "b");

        assertThat(temp.resolve("outside")).hasContent("mine");
    }

    @Test
    void aFileInTheFoldersPlaceIsAClearFailure() throws IOException {
        Files.writeString(temp.resolve("out"), "mine");

        assertThatThrownBy(() -> write("one", "a"))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("can't be written to");
        assertThat(temp.resolve("out")).hasContent("mine");
    }
}
