package org.vaultwright.app.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that works on some of a project's models. */
abstract class TargetCommand extends Subcommand {
    @Parameters(paramLabel = "TARGET", description = "A model file or a group. By default all models, layer by layer.")
    List<String> targets = new ArrayList<>();
}
