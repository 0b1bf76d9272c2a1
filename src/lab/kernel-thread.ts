export { KernelThread } from "../ops/cpu/threads";
