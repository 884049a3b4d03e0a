/** Starts the homework page. It shows no solver, and has no export or postMessage API. */

import { asFailure, Failure, get } from "./api/client.js";
import { config } from "./config.js";
import { byId, setText, show } from "./dom.js";
import { mountAssignment } from "./homework/assignment.js";
import { browserStorage, lmsStorage } from "./hosts/homework-storage.js";
import { loadPreferences } from "./hosts/preferences.js";
import { connect } from "./hosts/scorm.js";
import "./hosts/transport.js";

const words = new URLSearchParams(location.search);
const name = words.get("assignment");
document.documentElement.dataset.theme = words.get("theme") ?? loadPreferences().theme;

if (config.assignments.some((each) => each.name === name)) {
  const assignment = await get(`assignments/${name}`).catch(asFailure);
  if (assignment instanceof Failure) setText(byId("trouble"), `${assignment.message} Reload the page.`);
  else {
    document.title = assignment.title;
    setText(byId("title"), assignment.title);
    const lms = connect();
    const reload = mountAssignment(
      assignment,
      lms ? lmsStorage(lms, assignment) : browserStorage(assignment),
    );
    if (!lms) addEventListener("storage", reload);
  }
} else {
  if (name) setText(byId("trouble"), `This course has no assignment named “${name}”. Choose one of these.`);
  show(byId("assignments"), true);
}
