import { expose } from "comlink";
import { TransformersJobs } from "./transformers-jobs";

expose(new TransformersJobs(`${location.origin}/files/encoders/`));
