import { dropoutSource } from "../dropout";
import { describeOp } from "../testing/parity";
import { drop } from "./index";

describeOp("drop", { "odd sizes": { shapes: [[7, 13]], prepare: () => (x) => drop(x, dropoutSource(3, 1)(0.3)) } });
