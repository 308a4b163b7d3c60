package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;

class ProjectFolderTest {
    private static final Path VAULT = Path.of("a.hdv");
    private static final String EMPTY = "format: 1\n";

    @TempDir
    Path root;

    @BeforeEach
    void startAProject() throws IOException {
        write("vaultwright.yaml", EMPTY);
        write("a.hdv", EMPTY);
    }

    @Test
    void skipsWhatIsHiddenAndOtherProjects() throws IOException {
        for (String name : List.of(
                "deep/er/b.HBV", ".git/c.hdv", "._a.hdv", "other/vaultwright.yaml", "other/d.hdv", "notes.txt")) {
            write(name, EMPTY);
        }
        assertThat(ProjectFiles.read(root).paths())
                .containsExactly(VAULT, Path.of("deep/er/b.HBV"), Project.SETTINGS_FILE);
        assertThat(ProjectFiles.findRoot(root.resolve("deep/er/b.HBV"))).contains(root);
        assertThat(ProjectFiles.findRoot(root.resolve("other"))).contains(root.resolve("other"));
    }

    @Test
    void aFolderWithoutSettingsIsNoProject() {
        assertThat(ProjectFiles.read(root.resolve("missing")).findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("no vaultwright.yaml");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, 2", "UTF-16, 1"})
    void anotherEncodingIsNamedAndNeverWrittenOver(String encoding, int line) throws IOException {
        Files.write(root.resolve(VAULT), "format: 1\ndescription: café\n".getBytes(encoding));
        ProjectFiles files = ProjectFiles.read(root);
        assertThat(files.findings()).extracting(Finding::code, Finding::line).containsExactly(tuple("FI002", line));
        assertThatThrownBy(() -> files.withText(VAULT, EMPTY))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("UTF-8");
    }

    @Test
    void aFileOverTheLimitIsNotRead() throws IOException {
        Files.write(root.resolve(VAULT), new byte[FileLimits.SIZE + 1]);
        assertThat(ProjectFiles.read(root).findings()).extracting(Finding::code).containsExactly("FI003");
    }

    @Test
    void aSaveKeepsTheByteOrderMarkAndTheLineEnds() throws IOException {
        write("a.hdv", "\uFEFFformat: 1\r\n# note\r\n");
        saveWithSchema();
        assertThat(Files.readString(root.resolve(VAULT))).isEqualTo("\uFEFFformat: 1\r\nschema: raw\r\n# note\r\n");
    }

    @Test
    void aSaveAddsAndRemovesFilesAndTouchesNoOther() throws IOException {
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(root.resolve(Project.SETTINGS_FILE), longAgo);
        ProjectFiles onDisk = ProjectFiles.read(root);
        onDisk.with(onDisk.project().withFiles(List.of()).withModel(Path.of("new", "b.hbv"), BusinessModel.BLANK))
                .save(onDisk);
        try (Stream<Path> all = Files.walk(root)) {
            assertThat(all.filter(Files::isRegularFile).map(root::relativize))
                    .containsExactlyInAnyOrder(Project.SETTINGS_FILE, Path.of("new", "b.hbv"));
        }
        assertThat(Files.getLastModifiedTime(root.resolve(Project.SETTINGS_FILE)))
                .isEqualTo(longAgo);
    }

    @Test
    void anEmptyProjectIsSavedIntoANewFolder() throws IOException {
        ProjectFiles nothing = ProjectFiles.empty(root.resolve("fresh"));
        nothing.with(Library.FILES.project()).save(nothing);
        assertThat(ProjectFiles.read(root.resolve("fresh")).project()).isEqualTo(Library.FILES.project());
    }

    @Test
    void someoneElsesChangeStopsTheWholeSave() throws IOException {
        ProjectFiles onDisk = ProjectFiles.read(root);
        write("vaultwright.yaml", EMPTY + "name: theirs\n");
        ProjectFiles edited =
                onDisk.withText(VAULT, EMPTY + "# mine\n").withText(Project.SETTINGS_FILE, EMPTY + "name: mine\n");
        assertThatThrownBy(() -> edited.save(onDisk))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("changed on disk");
        assertThat(root.resolve(VAULT)).hasContent(EMPTY);
    }

    @Test
    void aSaveThatFailsChangesNothing() throws IOException {
        write("z", "a file where a folder is needed");
        ProjectFiles onDisk = ProjectFiles.read(root);
        ProjectFiles edited = onDisk.withText(VAULT, EMPTY + "# mine\n").withText(Path.of("z", "b.hdv"), EMPTY);
        assertThatThrownBy(() -> edited.save(onDisk))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("can't be saved");
        assertThat(root.resolve(VAULT)).hasContent(EMPTY);
        assertThat(root).isDirectoryNotContaining("glob:**.tmp");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSaveGoesThroughALinkAndKeepsPermissions() throws IOException {
        Path real = Files.move(root.resolve(VAULT), root.resolve("real.yaml"));
        Files.createSymbolicLink(root.resolve(VAULT), real);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        saveWithSchema();
        assertThat(real).hasContent(EMPTY + "schema: raw\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    private void saveWithSchema() throws IOException {
        ProjectFiles onDisk = ProjectFiles.read(root);
        onDisk.with(onDisk.project().withModel(VAULT, VaultModel.BLANK.withSchema("raw")))
                .save(onDisk);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }
}
