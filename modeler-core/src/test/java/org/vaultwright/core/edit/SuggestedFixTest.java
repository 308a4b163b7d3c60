package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.core.file.Library.FILES;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;

/** The checks and the files must mean the same by a place. */
class SuggestedFixTest {
    private static final Pattern NAME = Pattern.compile(
            "\\b(?:hub|lnk|sat|dim|idm)_[a-z_]+\\b|\\b(?:members|loans|new_desk|\\w+_hk|main|DESK|due)\\b");

    @Test
    void everySuggestionForAMistypedReferenceRestoresTheFile() {
        List<String> mended = new ArrayList<>();
        for (Project.ModelFile file : FILES.project().files()) {
            String text = FILES.text(file.path());
            NAME.matcher(text).results().forEach(name -> {
                ProjectFiles mistyped =
                        FILES.withText(file.path(), text.substring(0, name.end()) + "x" + text.substring(name.end()));
                ModelChecks.of(Soundness.resolved(mistyped.project())).stream()
                        .filter(finding -> finding.suggestion() != null
                                && finding.message().contains(name.group() + "x'")
                                && !finding.suggestion().contains(name.group() + "x"))
                        .findFirst()
                        .ifPresent(finding -> {
                            assertThat(mistyped.withValue(finding.place(), finding.suggestion())
                                            .text(file.path()))
                                    .as(finding.message())
                                    .isEqualTo(text);
                            mended.add(name.group());
                        });
            });
        }
        assertThat(mended).hasSizeGreaterThan(30);
    }
}
