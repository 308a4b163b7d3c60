package org.vaultwright.app.designer.inspector.form;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.value.Name;

class PlainSettingsTest {
    private Pit pit = Pit.BLANK;
    private final SettingAccess<Pit> card = new SettingAccess<>(
            () -> Place.of(Path.of("a.hbv")).at("pits").at("p"), () -> pit, (edited, run) -> pit = edited);

    @Test
    void eachPlainSettingThatNoPagePlacesGetsAFieldThatEditsIt() {
        List<FormField> fields = PlainSettings.missingFrom(List.of(PlainSettings.setting(card, "anchor")), card);
        Map<String, FormField> byLabel = fields.stream().collect(Collectors.toMap(FormField::label, field -> field));
        assertThat(byLabel).doesNotContainKeys("Name", "Anchor", "Satellites");
        assertThat(byLabel.get("Horizon days").prompt().get()).isEqualTo("1");

        Map.of(
                        "Parent",
                        "hub_c",
                        "Cadence",
                        "weekly",
                        "Horizon days",
                        "3",
                        "Start",
                        "2024-01-01",
                        "Hash pointers",
                        "yes")
                .forEach((label, typed) ->
                        byLabel.get(label).asText().orElseThrow().set(typed));

        assertThat(pit)
                .isEqualTo(Pit.BLANK
                        .withParent(Name.of("hub_c"))
                        .withCadence(Pit.Cadence.WEEKLY)
                        .withHorizonDays(3)
                        .withStart(LocalDate.of(2024, 1, 1))
                        .withHashPointers(true));
    }
}
