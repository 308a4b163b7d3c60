package org.vaultwright.core.imports.hop;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.value.Name;

/** Makes an SCD2 table. {@code names} gives the name here of whatever Hop's model calls so. */
record HopScd2(HopTable table, Function<String, Name> names) {

    Scd2 card() {
        HopNode node = table.node();
        // An update always leaves what a rebuild would.
        node.skip("buildMode", "parentHubName");
        node.expect("includeHashKey", "Y");
        node.expect("hashKeyPartitionCount", "NONE");
        return Scd2.BLANK
                .withInputs(inputs())
                .withMappings(mappings())
                .withFunctionalTimestamp(node.name("functionalTimestampField"))
                .withIdentityMap(named("identityMapName"))
                .withCalendar(named("sourceCalendarName"))
                .withBusinessKeys(node.flag("includeHubBusinessKeys", false))
                .withCalculations(node.items("calculations").stream()
                        .map(each -> new Calculation(
                                HopNode.identifier(each.text("targetFieldName")),
                                HopTypes.of(each, "hopTypeName"),
                                each.text("expression"),
                                each.text("description")))
                        .toList())
                .withValidity(new Validity(node.name("validFromField"), node.name("validToField"), null));
    }

    private List<Scd2Input> inputs() {
        Map<Name, Scd2Input> inputs = new LinkedHashMap<>();
        HopBusiness.derivatives(table, "SATELLITE").forEach(label -> inputs.put(names.apply(label), Scd2Input.BLANK));
        for (HopNode query : table.node().items("source_query_refs")) {
            inputs.put(names.apply(query.text("sourceQueryName")), Scd2Input.BLANK.withSystem(system(query)));
        }
        for (HopNode settings : table.node().items("satellite_configs")) {
            inputs.computeIfPresent(
                    names.apply(settings.text("satelliteName")),
                    (name, input) -> input.withIndicator(settings.text("sourceIndicatorValue"))
                            .withFunctionalTimestamp(settings.name("functionalTimestampField"))
                            .withSystem(input.system() == null ? system(settings) : input.system()));
        }
        return inputs.entrySet().stream()
                .map(input -> input.getValue().withName(input.getKey()))
                .toList();
    }

    /** Without a calendar, Hop ignores it. */
    private @Nullable Name system(HopNode input) {
        return named("sourceCalendarName") == null ? null : input.name("sourceId");
    }

    private List<Mapping> mappings() {
        List<HopNode> all = table.node().items("field_mappings");
        Map<Name, List<HopNode>> byTarget = all.stream().collect(groupingBy(HopScd2::target));
        List<Mapping> mappings = new ArrayList<>();
        for (HopNode each : all) {
            Name target = target(each);
            Mapping mapping = Mapping.BLANK
                    .withTarget(target)
                    .withFrom(names.apply(each.text("satelliteName"))
                            .plus("." + HopNode.identifier(each.text("sourceFieldName"))));
            String nulls = each.text("nullPolicy");
            int rank = NumberUtils.toInt(each.text("rank"));
            if (byTarget.getOrDefault(target, List.of()).size() > 1) {
                mapping = mapping.withRank(rank > 0 ? rank : null)
                        .withNulls(nulls.equalsIgnoreCase("apply") ? Mapping.Nulls.APPLY : Mapping.Nulls.INHERIT);
            }
            if (nulls.equalsIgnoreCase("inherit")) {
                table.remark(
                        "Under 'inherit' a NULL now gives way to the next input. It doesn't keep the input's own earlier value.");
            }
            if (each.flag("calculationOnly", false)) {
                table.remark(target + " served only calculations, and is now a column too.");
            }
            mappings.add(mapping);
        }
        return mappings;
    }

    private static Name target(HopNode mapping) {
        return HopNode.identifier(mapping.text("targetFieldName", mapping.text("sourceFieldName")));
    }

    private @Nullable Name named(String tag) {
        return table.node().text(tag).isEmpty()
                ? null
                : names.apply(table.node().text(tag));
    }
}
