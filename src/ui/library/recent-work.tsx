import type { ReactNode } from "react";
import type { Item } from "../../lab/session";
import { goTo } from "../state/navigation";
import { summaryOf } from "./descriptions";
import { openItem } from "./opening";
import { useLibrary } from "./store";
import "./library.css";

const MOST_SHOWN = 3;

export default function RecentWork({ items }: { items: Item[] }): ReactNode {
  const running = useLibrary((state) => state.running);
  const recent = items.filter(({ id }) => !running.includes(id)).slice(0, MOST_SHOWN);
  return (
    <section className="recent" aria-labelledby="recent-work">
      <header>
        <h2 id="recent-work">Pick up where you left off</h2>
        <button type="button" className="link" onClick={() => goTo("library")}>
          See all saved work
        </button>
      </header>
      <ul>
        {recent.map((item) => (
          <li key={item.id}>
            <button type="button" onClick={() => openItem(item)}>
              <b>
                {item.kind === "run" && "Resume "}
                <bdi>{item.name}</bdi>
              </b>
              <small>{summaryOf(item)}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
