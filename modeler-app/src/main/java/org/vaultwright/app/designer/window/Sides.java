package org.vaultwright.app.designer.window;

import org.vaultwright.app.designer.inspector.Inspector;
import org.vaultwright.app.designer.inspector.live.WhatIf;
import org.vaultwright.app.designer.panel.Panels;
import org.vaultwright.app.designer.session.Session;

/** What stands to the right of the canvas and below it. */
record Sides(Inspector inspector, Panels panels) {
    static Sides of(Session session) {
        WhatIf whatIf = new WhatIf(session);
        return new Sides(new Inspector(session, whatIf), new Panels(session, whatIf));
    }
}
