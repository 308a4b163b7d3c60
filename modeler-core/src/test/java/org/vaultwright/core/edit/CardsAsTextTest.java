package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.core.file.Library.BUSINESS;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.VAULT;
import static org.vaultwright.core.file.Library.card;

import org.junit.jupiter.api.Test;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

class CardsAsTextTest {
    private static final Project PROJECT = FILES.project();
    private static final String COPIED = CardsAsText.copy(
            PROJECT.model(VAULT).orElseThrow(), Name.listOf("sources.members", "hub_member", "sat_member"));

    @Test
    void copiesGetFreshNamesAndNameEachOther() {
        CardsAsText.Pasted pasted = CardsAsText.paste(PROJECT, VAULT, COPIED);
        assertThat(pasted.layoutKeys())
                .isEqualTo(Name.listOf("sources.members_copy", "hub_member_copy", "sat_member_copy"));
        assertThat(card(pasted.project(), VAULT, Satellite.class, "sat_member_copy"))
                .extracting(Satellite::parent, Satellite::source)
                .containsExactly(Name.of("hub_member_copy"), Name.of("members_copy"));
        assertThat(card(pasted.project(), VAULT, Satellite.class, "sat_member").parent())
                .isEqualTo(Name.of("hub_member"));
        assertThat(Soundness.errors(pasted.project())).isEmpty();
    }

    @Test
    void aCopyDoesNotClaimTheOriginalsRows() {
        Project renamed = Renames.card(PROJECT, PROJECT, VAULT, Name.of("hub_book"), Name.of("hub_title"));
        Project pasted = CardsAsText.paste(
                        renamed, VAULT, CardsAsText.copy(renamed.model(VAULT).orElseThrow(), Name.listOf("hub_title")))
                .project();
        assertThat(card(pasted, VAULT, Hub.class, "hub_title_copy").options().formerly())
                .isEmpty();
    }

    @Test
    void refusesOtherTextAndCardsOfAnotherLayer() {
        assertThatThrownBy(() -> CardsAsText.paste(PROJECT, VAULT, "Dear reader,"))
                .isInstanceOf(RefusedEdit.class);
        assertThatThrownBy(() -> CardsAsText.paste(PROJECT, BUSINESS, COPIED)).hasMessageContaining(".hbv");
    }
}
