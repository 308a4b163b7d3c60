/** What each gesture on a canvas means, as pure functions of the project. */
package org.vaultwright.app.designer.gesture;
