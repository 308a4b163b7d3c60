package org.vaultwright.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.run.update.ErasureKeys;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "erase",
        description = "Erase what is marked as personal for some keys of a hub, in every layer and for good.",
        footer = {
            "  vaultwright erase hub_customer C1042 --reason \"request 2024-117\"",
            "  vaultwright erase hub_customer --keys requests.csv --merged --yes"
        })
final class EraseCommand extends CorrectionCommand {
    @Spec
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "HUB",
            description = "The hub of the persons. Where several vaults have one of that name, write FILE.hdv:HUB.")
    String hub = "";

    @Parameters(
            index = "1..*",
            paramLabel = "KEY",
            description = "A business key. One of several parts is given as its parts, in order.")
    List<String> keys = new ArrayList<>();

    @Option(names = "--keys", paramLabel = "FILE", description = "A CSV file with a key in each row.")
    @Nullable
    Path keysFile;

    @Option(names = "--merged", description = "Also erase the keys that an identity map merges with these.")
    boolean merged;

    @Option(names = "--alone", description = "Leave those keys as they are.")
    boolean alone;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Kept in vw_erased, so it must not name the person.")
    String reason = "";

    @Option(names = "--lift", description = "Let new deliveries for these keys load again. What was erased stays so.")
    boolean lift;

    @Override
    Correction correction(Workspace workspace) throws IOException {
        if (keys.isEmpty() == (keysFile == null) || (merged && alone)) {
            throw new ParameterException(
                    spec.commandLine(),
                    merged && alone ? "Give --merged or --alone, not both." : "Give keys or --keys, one of the two.");
        }
        HubTable persons = ErasureKeys.hubNamed(workspace.resolved(), hub);
        Correction.Erase.MergedKeys others = merged
                ? Correction.Erase.MergedKeys.ERASE
                : alone ? Correction.Erase.MergedKeys.KEEP : Correction.Erase.MergedKeys.ASK;
        return new Correction.Erase(
                        persons.home().file(),
                        persons.name(),
                        keysFile == null
                                ? ErasureKeys.typed(persons, keys)
                                : ErasureKeys.inFile(persons, path(keysFile)))
                .withMerged(others)
                .withReason(reason)
                .withLift(lift);
    }

    @Override
    String afterword() {
        return lift ? "" : Correction.Erase.REMAINS;
    }
}
