package org.vaultwright.core.plan;

import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.resolved.ResolvedModel;

/** The finding that a run which may change no table needs some changed. Its message ends in the script that would do it. */
public final class MissingDdl {
    private static final String CODE = "CO023";
    private static final String FAULT = "The database doesn't fit the model, and --no-ddl forbids changing it.";

    private MissingDdl() {}

    public static Finding withScript(ResolvedModel model, String script) {
        return Finding.error(
                CODE,
                Place.of(model.file()),
                "%s Have the script run on the connection %s.\n%s",
                FAULT,
                model.home().connection(),
                script);
    }

    /** One script can't serve two databases. */
    public static Finding inAnotherDatabase(ResolvedModel model) {
        return Finding.error(
                CODE,
                Place.of(model.file()),
                "%s It lies in another database than the script's: name this model alone to get its own.",
                FAULT);
    }

    /** Empty for any other finding. */
    public static String scriptIn(Finding finding) {
        return finding.code().equals(CODE) ? StringUtils.substringAfter(finding.message(), "\n") : "";
    }

    public static Finding withoutScript(Finding finding) {
        return finding.code().equals(CODE)
                ? new Finding(
                        finding.severity(),
                        CODE,
                        finding.place(),
                        finding.line(),
                        StringUtils.substringBefore(finding.message(), "\n"),
                        null)
                : finding;
    }
}
