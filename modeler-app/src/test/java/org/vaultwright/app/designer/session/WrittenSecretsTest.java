package org.vaultwright.app.designer.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;

class WrittenSecretsTest {
    private static final String SAVED = """
            connections:
              dv: {engine: postgresql, password: hunter,2, host: old}
              bv:
                password: 'it''s $1'
                token: ${BV_TOKEN}
                privateKeyFile: key.p8
                properties: {sslpassword: "a\\"b"}
            """;

    private static final ProjectFiles ON_DISK =
            ProjectFiles.empty(Path.of("shop")).withText(Project.SETTINGS_FILE, SAVED);

    @Test
    void theRecoveryCopyHoldsNoSecretAndStillRestoresTheEdit() {
        String edited = SAVED.replace("old", "new");
        UnsavedEditsBackup.Draft copy = copyOf(edited);

        assertThat(copy.toString())
                .contains("host: new", "${BV_TOKEN}", "key.p8")
                .doesNotContain("hunter", ",2", "it''s", "b\"");
        assertThat(copy.withSecretsOf(ON_DISK).appliedTo(ON_DISK).text(Project.SETTINGS_FILE))
                .isEqualTo(edited);
    }

    @Test
    void aSecretThatWasNeverSavedIsLeftEmpty() {
        UnsavedEditsBackup.Draft copy = copyOf(SAVED.replace("hunter,2", "typed"));

        assertThat(copy.toString()).doesNotContain("typed");
        assertThat(copy.withSecretsOf(ON_DISK).toString()).contains("password: '', host: old");
    }

    @Test
    void noSecretIsTakenFromAFileThatHasChangedSince() {
        ProjectFiles changed = ON_DISK.withText(Project.SETTINGS_FILE, "token: another\n" + SAVED);

        assertThat(copyOf(SAVED.replace("old", "new")).withSecretsOf(changed).toString())
                .doesNotContain("another", "hunter");
    }

    private static UnsavedEditsBackup.Draft copyOf(String edited) {
        return UnsavedEditsBackup.Draft.between(ON_DISK, ON_DISK.withText(Project.SETTINGS_FILE, edited))
                .withoutSecretsOf(ON_DISK);
    }
}
