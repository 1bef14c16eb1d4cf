//! Keeps a request open for each of the study board's questions, and for no other.

use std::future::{pending, poll_fn};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;

use crate::client::{Answer, Client, Question, StudyServer};

/// The questions that await their answers, and the server that they were put to.
#[derive(Default)]
pub(super) struct OpenQuestions {
    server: Option<Rc<StudyServer>>,
    requests: Vec<(Question, LocalBoxFuture<'static, Answer>)>,
}

impl OpenQuestions {
    /// Asks those of these questions that are new, and drops every other request. `None` also lets go of the server.
    pub(super) fn set(&mut self, wanted: Option<Vec<Question>>, client: &Client) {
        let Some(wanted) = wanted else {
            *self = Self::default();
            return;
        };
        self.requests.retain(|(asked, _)| wanted.contains(asked));
        for question in wanted {
            if self.requests.iter().all(|(asked, _)| *asked != question) {
                let request = self.ask(question.clone(), client);
                self.requests.push((question, request));
            }
        }
    }

    /// Waits for the next answer. It is safe to cancel.
    pub(super) async fn next(&mut self) -> (Question, Answer) {
        if self.requests.is_empty() {
            return pending().await;
        }
        let (index, answer) = poll_fn(|context| {
            for (index, (_, request)) in self.requests.iter_mut().enumerate() {
                if let Poll::Ready(answer) = request.poll_unpin(context) {
                    return Poll::Ready((index, answer));
                }
            }
            Poll::Pending
        })
        .await;
        (self.requests.remove(index).0, answer)
    }

    /// The request for one question. A position's first values wait a moment, so that a key which is held down asks for
    /// none of the positions that it passes.
    fn ask(&mut self, question: Question, client: &Client) -> LocalBoxFuture<'static, Answer> {
        const KEY_REPEAT: Duration = Duration::from_millis(50);
        let server = match self.server.clone().map_or_else(|| client.study_server().map(Rc::new), Ok) {
            Ok(server) => Rc::clone(self.server.insert(server)),
            Err(error) => return Box::pin(async move { Answer::Failed(error.to_string()) }),
        };
        Box::pin(async move {
            if matches!(question, Question::Values(_, 0)) {
                tokio::time::sleep(KEY_REPEAT).await;
            }
            server.answer(&question).await
        })
    }
}
