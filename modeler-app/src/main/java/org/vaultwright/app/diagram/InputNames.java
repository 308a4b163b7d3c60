package org.vaultwright.app.diagram;

import org.vaultwright.core.model.value.Name;

public final class InputNames {
    private InputNames() {}

    /** What tells an input from the others of its parent: {@code crm}, for {@code sat_customer_crm} on {@code hub_customer}. */
    public static String shortened(Name input, Name parent) {
        return input.without("sat_", "q_")
                .without(parent.without("hub_", "lnk_").folded() + "_")
                .text();
    }
}
