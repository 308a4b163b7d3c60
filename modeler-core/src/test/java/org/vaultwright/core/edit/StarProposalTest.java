package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.MARTS;
import static org.vaultwright.core.file.Library.card;

import org.junit.jupiter.api.Test;
import org.vaultwright.core.file.ModelText;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Project;

class StarProposalTest {
    private static final Project EMPTY =
            FILES.project().withModel(MARTS, DimensionalModel.BLANK.withBusinessVault("business/library.hbv"));

    @Test
    void aLinkBecomesAFactAmongItsHubsDimensions() {
        Project proposed = StarProposal.propose(EMPTY, MARTS, Name.of("lnk_loan"));
        assertThat(ModelText.of(proposed.model(MARTS).orElseThrow())).isEqualTo("""
                format: 1
                businessVault: business/library.hbv

                dimensions:
                  dim_member:
                    hub: hub_member
                    type: 2
                    attributes: [member_360.email, member_360.fines, member_360.owes]
                  dim_book:
                    hub: hub_book

                facts:
                  fact_loan:
                    grain: lnk_loan
                    measures: [lnk_loan.lent_on, sat_loan.days, sat_loan.due, sat_loan.overdue]
                    dimensions:
                      member_key: {dimension: dim_member, at: due}
                      book_key: dim_book
                """);
        assertThat(Soundness.errors(proposed)).isEmpty();
    }

    @Test
    void twoEndsOnOneHubShareTheDimensionThatExists() {
        Project proposed = StarProposal.propose(FILES.project(), MARTS, Name.of("lnk_same_member"));
        assertThat(card(proposed, MARTS, Fact.class, "fact_same_member").dimensions())
                .extracting(key -> key.dimension() + " " + key.end())
                .containsExactly("dim_member member_hk", "dim_member duplicate_hk");
        assertThat(Soundness.errors(proposed)).isEmpty();
    }

    @Test
    void refusesWhatIsNoLink() {
        assertThatThrownBy(() -> StarProposal.propose(EMPTY, MARTS, Name.of("hub_book")))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("hub_book");
    }
}
